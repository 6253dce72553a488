"""Files in and out, with a folder for each job."""
