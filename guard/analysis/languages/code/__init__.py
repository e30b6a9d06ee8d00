"""Scripting languages: each is parsed to one small tree, which one machine runs without effects.

What a library call does is data, in `policies/programs/apis.yaml`.
"""
