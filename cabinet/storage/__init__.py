"""What outlives a power cut. `database` is the file, `store` its mirror, the rest its meaning."""
