# Questions and their answers, on unconnected subjects. How a model scores these sets its scale,
# since one gives 0.1 to unrelated texts and another 0.75.
english:
  - [the job keeps timing out at night, "Scheduled tasks\nThe nightly batch is stopped after two hours. Split the work, or raise the limit in the scheduler."]
  - [how do I undo my last commit, "Git history\nUse revert for a change that was pushed, and reset for one that is only on your machine."]
  - [customers are charged twice, "Payments\nSend an idempotency key with each request, so that a retry cannot bill the card again."]
  - [the text is too faint to read, "Colours\nKeep a contrast ratio of at least 4.5 between lettering and its background."]
  - [this query takes forever, "Database indexes\nRun EXPLAIN on a slow statement, and index the columns that it filters on."]
  - [our emails land in spam, "Sending mail\nPublish SPF and DKIM records for the domain, or providers will distrust the messages."]
  - [the browser says the site is not secure, "TLS certificates\nThey expire after ninety days. Renew them, and reload the web server."]
  - [I forgot my login, "Account recovery\nA password reset link is valid for one hour, and can be used once."]
  - [the app drains the battery, "Mobile power use\nAsk for the location seldom, and do no polling in the background."]
  - [who do I tell when I am ill, "Sick leave\nMessage your manager before ten. A doctor's note is needed from the third day."]
  - [accented letters come out garbled, "Text encodings\nOpen each file as UTF-8, and say so in the content type."]
  - [the model does well in training but badly on new data, "Overfitting\nHold out a validation set, stop early and add regularisation."]
# The first questions again. A model that places these near the same answers knows other languages.
translated:
  - 任务每天晚上都超时
  - как отменить последний коммит
  - a los clientes se les cobra dos veces
  - die Schrift ist zu blass zum Lesen
  - このクエリはとても遅い
  - nos courriels arrivent dans les indésirables
