# A reminder. Send it with the cart as its key at each change, and cancel it by that key at the purchase.
class: normal
category: marketing
params:
  url: {}
steps:
  - wait: 4h
  - send: [email]
templates:
  1:
    email:
      subject: Your cart is waiting
      text: "You left something in your {{tenant.brand}} cart: {{url}}"
