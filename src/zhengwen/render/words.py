"""Counts words, fairly to the scripts that have no spaces."""


def count_words(text: str) -> int:
    """Each Han or kana character is a word, as is each other run with a letter or a digit."""
    count, is_open = 0, False
    for character in text:
        if "a" <= character <= "z":
            count, is_open = count + (not is_open), True
        elif character == " ":
            is_open = False
        elif character > "\u2013" and _stands_alone(character):
            count, is_open = count + 1, False
        elif character.isspace() or (character > "\u2013" and _is_wide_mark(character)):
            is_open = character.isalnum() and character != "ー"  # such as 〆, which opens a word
            count += is_open
        elif not is_open and character.isalnum():
            count, is_open = count + 1, True
    return count


def _stands_alone(character: str) -> bool:
    is_han = "\u3400" <= character <= "\u9fff" or "\uf900" <= character <= "\ufaff"
    is_rare = character in "々〇" or "\U00020000" <= character <= "\U0003ffff"
    return is_han or is_rare or "\u3041" <= character <= "\u30fa"


def _is_wide_mark(character: str) -> bool:
    is_full_width = "\uff01" <= character <= "\uff0f" or "\uff1a" <= character <= "\uff1f"
    return is_full_width or "\u3000" <= character <= "\u303f" or character in "—…・ー"
