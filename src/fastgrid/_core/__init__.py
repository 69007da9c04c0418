"""The compiled core. It takes clean input or declines it; the layers above word every error."""
