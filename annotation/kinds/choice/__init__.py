"""Choice: which one label fits this text or picture?"""
