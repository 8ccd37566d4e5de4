"""The week's monster: made from boasts at the pub, and worn down by one sortie a day each."""
