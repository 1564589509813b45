from chat_api.cli import main

main(prog_name="sijill")
