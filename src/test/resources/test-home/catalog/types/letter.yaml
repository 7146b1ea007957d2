title: "News & <offers>"
class: bulk
channels: [email]
params: {code: {default: ""}}
templates:
  1:
    email: {subject: News, text: "Leave at {{unsubscribe_url}}"}
