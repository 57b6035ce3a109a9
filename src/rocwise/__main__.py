from rocwise.cli import main

main()
