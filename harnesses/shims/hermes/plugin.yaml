name: guard
version: 1.0.0
description: Written by `guard install`.
