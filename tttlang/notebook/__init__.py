"""The cell magic %%ttt, and the pictures that values draw of themselves in a notebook."""
