### Captions, legends and other words in pictures.
