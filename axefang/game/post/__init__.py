"""What is written down between calls: mail, notice boards, the chronicle and the hall of fame."""
