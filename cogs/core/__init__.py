"""What every cog stands on: screens, replies, routing, the error boundary and the live table."""
