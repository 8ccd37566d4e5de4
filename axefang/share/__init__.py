"""The live world that nodes share: MULTI.DAT, its locks, its messages and its pending writes."""
