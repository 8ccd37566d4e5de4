"""What is kept between calls: mail, notice boards, the news and the hall of fame."""
