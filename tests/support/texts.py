"""Training texts of very different kinds, all written for these tests."""

from pathlib import Path
from random import Random

SMALL = "The frog sat on a log. The frog ate a fly. A fly sat on the frog. The log fell."

STORY = """
When the tide went out that morning, Mr. Finch walked down to the harbour with a bucket, a rope
and the wrong boots. He had lost his boat in the night, and he meant to find it before his
sister woke. The gulls watched him from the wall. "Have you seen a blue boat?" he asked them,
but they only shuffled along and looked at the sea. He climbed over the rocks, slipped on the
weed, and sat down hard in a pool that was much colder than it looked! Under the pier he found a
crab, an old kettle and half of a wooden sign, which he put in the bucket in case they came in
useful. It was nearly noon when he saw the boat. It lay on its side in the middle of the cricket
field, and his sister was sitting in it with a cup of tea. She said that she had never known
such a high tide, and that he was late.
"""

FARM = """
On Monday the old goat got out of the field. She went down the lane and into the village. The baker
saw the goat and shut his door. The goat ate the flowers by the door. Then she went into the school.
The children saw the goat and stood on their chairs. The teacher stood on her desk. The goat ate a
map and a box of chalk. "Go home!" said the teacher. The goat did not go home. She went into the
shop and ate a hat. The baker ran after the goat. The teacher ran after the baker. The children ran
after the teacher, and a small dog ran after the children. They ran down the lane and over the
bridge. The goat stood on the bridge and looked at the river. The baker could not stop. He fell into
the river. The teacher fell into the river too. The children did not fall in, but the dog did. Then
the farmer came down the lane with a red bucket. The goat saw the bucket and went home. The farmer
shut the gate and tied it with a rope. On Tuesday the goat ate the rope.
"""

LYRICS = """
down by the river we go
down by the water so slow
we sing to the river
we sing to the rain
the rain on the water
and down we go again
"""


def novel(sentences=900):
    """Long sentences over a large, lopsided vocabulary."""
    random = Random(7)
    syllables = [a + b for a in "bdgklmnprstv" for b in ("a", "en", "il", "o", "ur")]
    words = ["".join(random.choices(syllables, k=1 + rank % 4)) for rank in range(2500)]
    weights = [1 / (rank + 1) for rank in range(len(words))]
    lines = (random.choices(words, weights, k=random.randint(6, 45)) for _ in range(sentences))
    return " ".join(" ".join(line).capitalize() + "." for line in lines)


AWKWARD = {
    "one word": "Hello",
    "one word repeated": "Go go go go.",
    "all ties": "Red fox runs. Blue hen sits. Red hen runs. Blue fox sits.",
    "no repeated word": "Every single word here appears just once, without any exception at all.",
    "lyrics": LYRICS,
    "story": STORY,
    "one endless sentence": novel(20).replace(".", ",") + " end.",
    "novel": novel(),
    "long words": "Pneumonoultramicroscopicsilicovolcanoconiosis is long. It is "
    + "so" * 40
    + " long. It is!",
    "markup": "<script>alert(1)</script> a {{ x }} | b =1+1 $5 and $6. a * b & c. <b>a</b> b $5!",
    "russian": "Кот спит дома. Кот ест рыбу. Пёс спит тут. Кот спит тут! Пёс ест дома.",
    "chinese": "猫来了。狗走了。猫走了。猫吃鱼。狗吃肉。猫来吃鱼了。",
    "hebrew": "החתול ישן בבית. החתול אוכל דג. הכלב ישן בחצר. החתול ישן בחצר! הכלב אוכל בבית.",
}

# Ordinary children's stories of over 200 words, each under a title.
STORIES = {
    path.stem: path.read_text("utf-8")
    for path in sorted(Path(__file__).with_name("stories").glob("*.txt"))
}
