"""Sets what Vigil reads in an owner's photos against the labels that they gave them."""
