class: normal
channels: [sms, email, inbox]
params: {who: {}, site: {default: "https://shop.example"}, path: {default: "/a b/%41?x=1"}}
templates:
  1:
    sms: {body: "{{who}}: shop.example/c/{{who}}"}
    email:
      subject: "For {{who}}"
      text: "{{site}}/c?e={{who}} or {{site}}{{path}}"
      html: '<a href="{{site}}/c?a=1&amp;e={{who}}">{{who}}</a>'
    inbox: {body: Hi, url: "/people/{{who}}", data: {open: "shop://people?e={{who}}"}}
