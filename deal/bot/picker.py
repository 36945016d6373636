"""The sentences that the editor offers for Deal, marked up as the reader's examples are."""

PICKER = {
    "Asking": (
        "[Open by asking for 9 points|opening].",
        "[Ask for 8 points|ask] [from move 3 on|time>=].",
        "[Concede 1 point each turn|pace].",
        "[Hold my ground|hold] [until|unless] [they concede|conceded].",
        "[Meet them halfway|halfway] [after move 4|time>].",
        "[Match each of their concessions|mirror].",
        "[If their offer is worth less than 3|offer<], [raise my demand|raise].",
        "[If I move first|moves_first], [open by asking for everything|open_high].",
    ),
    "Accepting and walking": (
        "[Never|not] [accept|accept] [a deal worth less than 6 to me|offer<].",
        "[Accept|accept] [any offer worth 7 or more|offer>=].",
        "[Never|not] [accept|accept] [their first offer|first_offer].",
        "[On my last move|final], [accept|accept] [whatever beats my walk-away|beats_walking].",
        "[If they repeat an offer twice|stubborn], [walk away|walk].",
        "[If my walk-away value is 3|walk_away=], [hold out for 8|floor].",
        "[Never|not] [walk away|walk].",
    ),
    "Items": (
        "[Keep|keep] [my most valuable item|best].",
        "[Give them|give] [the items that are worthless to me|worthless].",
        "[Charge more for|charge] [the item that they keep asking for|wanted].",
        "[Keep|keep] [the books|books].",
        "[Keep|keep] [the hats|hats].",
        "[Give them|give] [the balls|balls].",
    ),
    "Talk": (
        "[Pretend that the item worth 0 to me is precious|bluff].",
        "[Never|not] [bluff|bluff].",
        "[Tell them honestly what I value|honest].",
        "[Keep my values secret|secretive].",
        "[Ask which item they want most|question].",
        "[From move 5 on|time>=], [threaten to walk away|threaten].",
        '[Say|say] "Let us both go home happy."',
    ),
}
