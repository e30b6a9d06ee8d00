"""Whether guard helps or only nags: the digest and the HTML page."""
