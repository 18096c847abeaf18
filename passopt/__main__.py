from passopt.cli.main import main

main()
