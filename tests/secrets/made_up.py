"""Text with the shape of a credential, made at run time so that no file holds any."""

import base64
import random
import string

ALPHANUMERIC = string.ascii_letters + string.digits


def key(length=32, seed=0, characters=ALPHANUMERIC):
    return "".join(random.Random(f"{seed} {length}").choices(characters, k=length))


def github_token(seed=0):
    return "gh" + "p_" + key(36, seed)


def private_key(seed=0):
    body = base64.encodebytes(random.Random(seed).randbytes(301)).decode()
    edge = "-----{} RSA " + "PRIVATE KEY-----\n"
    return edge.format("BEGIN") + body + edge.format("END")
