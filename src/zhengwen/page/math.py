"""Formulas, once, as LaTeX."""

from turbohtml import Element


def latex_of(element: Element) -> str:
    """The formula between dollar signs, or "" if the element holds none."""
    source = element.select_one('annotation[encoding="application/x-tex"]') or element
    latex = " ".join(source.text.split())
    return f"${latex}$" if latex else ""
