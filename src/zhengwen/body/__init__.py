"""From the selected blocks to text, HTML and Markdown."""
