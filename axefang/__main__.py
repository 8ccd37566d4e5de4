from axefang.cli import main

main(prog_name="axefang")
