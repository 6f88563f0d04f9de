"""The methods. Each only scores blocks; selection and rendering are shared."""
