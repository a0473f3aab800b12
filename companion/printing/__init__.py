"""What any PDF is made of. Only `paper` is light: the rest loads the PDF library."""
