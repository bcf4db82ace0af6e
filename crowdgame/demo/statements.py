"""The choice demo: lines from a detective's notebook, with model-labelled answers."""

LABELS = ["Saw it", "Heard it from someone", "Just a guess"]
SAW, HEARD, GUESS = LABELS

TRAINING = [
    ("I watched the goose climb out of the pantry window.", SAW, "The witness was there, and watched."),
    ("The postman says the bakery was dark all night.", HEARD, "The witness only repeats the postman."),
    (
        "It must have been the walrus. He has that sort of face.",
        GUESS,
        "“Must have” is a guess, not evidence.",
    ),
]

STATEMENTS = [
    ("I saw a lantern moving behind the lighthouse at midnight.", SAW),
    ("According to the vicar, the bell has not rung since Tuesday.", HEARD),
    ("I expect the marrow was swapped before the judging.", GUESS),
    ("There were wet footprints on the stairs when I came down.", SAW),
    ("My sister told me the mayor owns a second tuba.", HEARD),
    ("Whoever did it probably had a key.", GUESS),
    ("The stoat ran straight past me with a pie dish under one arm.", SAW),
    ("They say in the market that the ferry left early.", HEARD),
    ("Perhaps the thief never left the island at all.", GUESS),
    ("I noticed flour on the cuff of his coat.", SAW),
    ("The gardener swears that the shed was locked.", HEARD),
    ("I would bet my hat that the twins are behind it.", GUESS),
    ("When I opened the drawer, the medal was already gone.", SAW),
    ("Word is that the heron has been buying a lot of rope.", HEARD),
    ("It could only have been someone very small.", GUESS),
    ("From my window I could see two figures on the quay.", SAW),
    ("The night porter mentioned a visitor in a green scarf.", HEARD),
    ("I suppose the wind might have blown the door shut.", GUESS),
    ("She dropped a brass button, and I picked it up myself.", SAW),
    ("I read in the Gazette that the bridge was closed.", HEARD),
    ("Maybe the note was meant for somebody else.", GUESS),
    ("The kettle was still steaming as I walked in.", SAW),
    ("Apparently the cook left without her umbrella.", HEARD),
    ("My hunch is that the clock was set wrong on purpose.", GUESS),
    ("I found the ladder lying in the rhubarb.", SAW),
    ("The constable informs me that nobody crossed the square.", HEARD),
    ("Surely a fox would have taken the cheese as well.", GUESS),
    ("He winked at the auctioneer right in front of me.", SAW),
    ("A neighbour claims that the cellar has two doors.", HEARD),
    ("I imagine they buried it somewhere near the mill.", GUESS),
]
