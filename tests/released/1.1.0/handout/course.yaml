version: 1
title: Week 3
steps: { 2-4: 10, streaming: 5 }
seed: 7
due: 2026-10-14
latePenalty: 10%
