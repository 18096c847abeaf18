from passopt.reduce.main import main

main()
