"""How well a test agrees with a comparator that is not a reference standard."""
