from crowdgame.cli import main

main()
