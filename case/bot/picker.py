"""The sentences that the editor offers for Case, marked up as the reader's examples are."""

PICKER = {
    "Asking": (
        "[Open by asking for 90% of my best deal|opening].",
        "[Ask for 60%|ask] [from move 5 on|time>=].",
        "[Concede slowly|concede].",
        "[Concede quickly|concede_fast].",
        "[Concede 10% each turn|pace].",
        "[Hold my ground|hold] [until|unless] [they concede|conceded].",
        "[Meet them halfway|halfway] [after move 6|time>].",
        "[Match each of their concessions|mirror].",
        "[Aim for 50% or more, but settle for less if I must|soft_floor].",
    ),
    "Accepting and walking": (
        "[Never|not] [accept|accept] [a deal worth less than 30%|offer<].",
        "[Never accept less than my walk-away|no_loss].",
        "[Accept|accept] [any offer worth 60% or more|offer>=].",
        "[Never|not] [accept|accept] [their first offer|first_offer].",
        "[On my last move|final], [accept|accept] [whatever beats my walk-away|beats_walking].",
        "[If they repeat an offer 3 times|stubborn], [walk away|walk].",
        "[Never|not] [walk away|walk].",
    ),
    "Issues": (
        "[Look for trades: give way on what is cheap for me|trade].",
        "[Look for a deal that is good for both of us|joint].",
        "[Split each issue down the middle|split].",
        "[Hold firm on|keep] [Salary|named].",
        "[Protect|keep] [what I value most|best].",
        "[Give them|give] [what they keep asking for|wanted].",
        "[Give up|give] [whatever is worthless to me|worthless].",
    ),
    "Talk": (
        "[Tell them which issues matter most to me|honest].",
        "[Ask which issues matter most to them|question].",
        "[Keep my priorities secret|secretive].",
        "[Pretend that a cheap issue matters most to me|bluff].",
        "[Never|not] [bluff|bluff].",
        "[From move 7 on|time>=], [threaten to walk away|threaten].",
        '[Say|say] "Let us both go home happy."',
    ),
    "Listening": (
        "[Take them at their word|believe].",
        "[Assume that they are bluffing|doubt].",
        "[Work out their values from their offers, not their words|infer].",
        "[If they threaten to walk away, give in|yield].",
    ),
}
