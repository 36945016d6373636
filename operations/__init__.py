"""Running a site: the admin, health, doctor, backups and the operator's commands."""
