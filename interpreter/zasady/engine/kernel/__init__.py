"""What the operations do. Compiled rules call nothing else."""
