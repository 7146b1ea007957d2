class: normal
channels: [sms, email]
templates:
  1:
    sms: {body: Hello}
    email: {subject: Hello, text: Hello}
