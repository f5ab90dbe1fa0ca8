"""Works out how this hand's pass can have gone, so that every sampled layout has a legal history."""
