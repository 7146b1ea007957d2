class: bulk
title: Newsletter
channels: [email]
ttl: 30d
params: {word: {}}
templates: {1: {email: {subject: News, text: "{{word}}"}}}
