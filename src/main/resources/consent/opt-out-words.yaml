# What people text to opt out. The lists are model-written. Case, accents, spaces and punctuation are ignored.

# These can hardly mean anything else, so words from `objects` may stand beside them, and other sentences around them.
plain:
  en: [stop, stop all, unsubscribe, unsub, unsuscribe, unsubcribe, opt out, opt me out, remove me, take me off, leave me alone,
       no more texts, no more messages, do not text, don't text, do not message, don't message, do not contact, don't contact]
  fr: [arrêt, arrêter, arrêtez, arrête, stopper, désabonner, désabonnement, désabonnez, désinscrire, désinscription]
  es: [baja, dar de baja, darme de baja, darse de baja, dame de baja, denme de baja, desuscribir, desuscribirme, cancelar suscripción, no más mensajes]
  pt: [descadastrar, descadastre, descadastro, cancelar inscrição, cancelar assinatura, não quero mais receber]
  de: [stopp, stoppen, abmelden, abmeldung, abbestellen, austragen, keine werbung]
  it: [disiscrivi, disiscrivimi, disiscrizione, cancellami, annulla iscrizione]
  nl: [afmelden, uitschrijven]
  nordic: [stoppa, avregistrera, avsluta prenumeration, afmeld, avmeld, lopeta]
  central: [wypisz, wypisz mnie, odhlásit, odhlásiť, leiratkozás, dezabonare, odjava]
  tr: [abonelikten çık, abonelik iptal]
  el: [στοπ, διαγραφή, απεγγραφή]
  cyrillic: [стоп, отписаться, отписка, отпишите, відписатися, відписка]
  ar: [إلغاء الاشتراك, الغاء الاشتراك, إيقاف, ستوب]
  fa: [لغو اشتراک]
  he: [הסר, הסרה, הסירו]
  hi: [स्टॉप, अनसब्सक्राइब]
  id: [berhenti, berhenti langganan, unreg]
  vi: [hủy đăng ký, từ chối]
  th: [ยกเลิกรับข้อความ]
  zh: [退订, 退訂, 取消订阅, 取消訂閱, 拒收]
  ja: [配信停止, 配信解除, 登録解除, ストップ]
  ko: [수신거부, 구독취소]

# These have everyday meanings too, so they count only as the whole text, with nothing but words from `courtesies`.
alone:
  en: [cancel, end, quit, revoke, remove, no more]
  fr: [annuler, fin]
  es: [alto, parar, para, pare, basta, detener, cancelar, salir, no más]
  pt: [sair, remover]
  de: [ende, halt, beenden]
  it: [annulla, cancella, ferma]
  nordic: [avsluta, slutt]
  central: [rezygnuję, rezygnacja]
  tr: [iptal, dur, ret]
  el: [διακοπή]
  cyrillic: [отмена, отказ, хватит]
  ar: [إلغاء, توقف, قف]
  fa: [لغو]
  he: [עצור, ביטול]
  hi: [बंद, बंद करो, बंद करें, रोकें, रोको]
  bn: [বন্ধ, বন্ধ করুন]
  id: [batal, henti]
  vi: [hủy]
  th: [หยุด, ยกเลิก]
  zh: [停止, 取消, TD]
  ja: [解除]
  ko: [중지, 거부]

courtesies:
  all: [please, pls, plz, thanks, thank you, thx, now, just, s'il vous plaît, s'il te plaît, svp, merci, por favor, gracias, obrigado, obrigada,
        bitte, danke, per favore, grazie, alstublieft, aub, tack, proszę, lütfen, пожалуйста, спасибо, من فضلك, شكرا, בבקשה, कृपया, tolong,
        请, 請, 谢谢, してください, お願いします, 해주세요]

objects:
  en: [I said, to opt out, to unsubscribe, I want to, I'd like to, I would like to, me, my number, this number, it, this, these, the, your, all, from, of, list, again, anymore,
       sending, texting, messaging, contacting, spamming, text, texts, messages, sms, spam, marketing, promotions, offers]
  other: [moi, tout, pub, quiero, todo, todos, tudo, alle, alles, mich, werbung, tutto, меня, всё, אותי]

# These take an opt-out back.
opt_in:
  all: [start, unstop, resubscribe, alta, старт]
