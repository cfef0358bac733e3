"""Reading words as typed values and writing them back, from one declaration. It knows nothing of a campaign."""
