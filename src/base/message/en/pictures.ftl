### Pictures and tables of clues.
