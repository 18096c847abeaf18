from passopt.lit.main import main

main()
