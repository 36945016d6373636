"""Character classes, for the `regex` package, of the scripts that put no spaces between words."""

HAN = r"\p{Han}"
KANA = r"\p{Hiragana}\p{Katakana}\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}"
# Thai, Lao, Khmer, Burmese and their neighbours
SOUTHEAST_ASIAN = r"\p{Line_Break=Complex_Context}"

SPACED = rf"[^\W_{HAN}{KANA}{SOUTHEAST_ASIAN}]"
