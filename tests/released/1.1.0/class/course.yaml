version: 1
title: Lab 1
steps:
  2: 30
latePenalty: 10%
