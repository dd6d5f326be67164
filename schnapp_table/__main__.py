from schnapp_table.cli import main

main()
