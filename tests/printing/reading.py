"""Reads our PDFs back with another library."""


def words(page):
    """Each piece of text on a page, with where it starts, in points from the bottom left."""
    found = []

    def note(operator, operands, matrix, _):
        if operator == b"Tj":
            text = operands[0]
            text = text.original_bytes if isinstance(text, str) else text
            found.append((text.decode("cp1252"), matrix[4], matrix[5]))

    page.extract_text(visitor_operand_before=note)
    return found
