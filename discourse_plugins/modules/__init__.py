"""The neural parts that models are composed of."""
