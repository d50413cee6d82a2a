from ordermine.cli import main

main()
