"""What surrounds every scene: the header, the lists, the asides, the news, the question, the keys.

Nothing here knows a game, and no scene knows of these.
"""
