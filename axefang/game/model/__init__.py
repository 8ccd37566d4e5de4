"""What the world is made of: the manual's lists, prototypes, and the live things made from them."""
