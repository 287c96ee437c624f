import { lines } from "./desk.ts";

// Model-written and model-labelled.

export const BILLING = lines(`
Where is last month's invoice?
can u send me a copy of my invocie
i was chraged two times this month
need a reciept for our accountant
Why did my bill go up by forty dollars?
There's a charge I don't recognise
I want my money back
please reimburse the unused seats
when will the refnud reach my bank
help me get a rebate of 20 euros
i expect a compensation of $90, any news
is there a fee for cancelling early
want to see the early exit penalty
what are the termination charges
which payment modalities do you accept
can I pay by bank transfer
do you take amex
my card keeps getting rejected
The card wouldn't go through at checkout
my card isn't working
how do I update the card on file
we need our VAT number on the invoices
can you add a PO number to the bill
downgrade us to the free plan please
how much does the enterprise plan cost
I want to cancel my subscription
stop the auto renewal
is there a discount for nonprofits
my coupon was not applied
we got an overdue notice but we already paid
the same purchase appears twice
why is there an extra €1 on my statement
money left my account two times for one order
The seller promised to return my money and nothing has arrived
I bought the wrong thing and want to return it
I'd like to cancel a purchase I made yesterday
i cant make a paymnet
trying to download myinvoice from june
i dont know how to report a problem withpayments
where do i see ur money back guarantee
my damn refund still isnt here
What do I owe?
Could you check the amount due for May?
An unknown amount was deducted yesterday
The payment page shows an error when I submit
my payment failed with error 402
I see a duplicate debit
how are overages calculated
can we switch to annual billing
who receives the billing emails
my trial ended and I got billed without warning
Is sales tax included in the price?
show me bill 4471
how long do reimbursments take
why was my purchase refused at the till
It says pending and the funds are gone
i need a credit note
Refund inv_0a1b2c3d please
We were overcharged for API usage on our last invoice
how do i upgrade to pro
`);

export const TECHNICAL = lines(`
Is the API down?
the dashbaord won't load
our webhoks stopped arriving an hour ago
I'm getting 500 errors on every request
429 too many requests, what is the limit?
How do I rotate an API key?
how can i verify the signature of an event
can't log in
i forgot my pasword
cannot remember my passwrod help
i lost the pin of my profile
need to reset the key of my user account
how to get back my account access key
where can i recover my user pass
want help to retreive my user PIN
the reset email never came
I'm locked out
2FA codes are rejected
set up SSO with Okta
SAML login loops forever
i cant sign up
error during registartion
problem with sign up form
i can not register
i dont know how to inform of signup errors
having trouble opening an account
i cant create my user
never got the confirmation email
trouble with mysignup
How do I export my data?
the csv download is empty
how do I invite a teammate
requests are timing out
latency is terrible this morning
is there an outage
What's the current status?
the SDK throws a TypeError on startup
my deployment is stuck
ssl certificate expired on our custom domain
CORS error from the browser
the site is really slow
the app crashes when I open settings
I found a bug
where are the docs
the console shows a blank page
our integration broke after your update
getting ECONNRESET from your servers
my token is invalid
Does Acme Cloud work with Terraform?
how do I restore a backup
pagination skips records in the json response
something is broken
nothing is loading
the charts show no data
401 unauthorized with a fresh key
how many times do you retry a callback
This damn dashboard is broken again!
is everything operational
I need to remove a user from the workspace
the endpoint returns the wrong content type
`);

export const OFF_TOPIC = lines(`
write my history essay
Write a poem about my invoice
tell me a joke about servers
will it rain in oslo tomorrow
how hot is it outside
how long do i roast a turkey
what goes into a mojito
how do you say thank you in korean
what is 15 percent of 80
what is 12 plus 30
what does ubiquitous mean
tell me something interesting about owls
where should i go for a week in portugal
put on some reggae
skip this track
why are we here on earth
what's the point of existence
who won the match last night
set an alarm for six
remind me to call grandma
add eggs to my shopping list
what time is it in tokyo
book a table for four
how do i jump start a car
when should i change my oil
what's my credit score
how do i roll over my 401k
how many vacation days do i have left
flip a coin
what's your name
how old are you
do you have any pets
are you a robot
what is the status of my flight
how do i charge my phone faster
who is bill gates
how tall is the statue of liberty
how do i get rid of ants
what's a good gift for a ten year old
is it safe to swim after eating
how do i unclog a drain
who painted the mona lisa
what is the best laptop for students
how far away is mars
can you recommend a podcast
how do i tie a bow tie
what's the price of gold
how much does a new roof cost
my washing machine is broken
how do i reset my garage door opener
where can i buy cheap furniture
how do i apply for a mortgage
what are the rules of chess
give me a workout plan
convert three cups to litres
is the highway congested
text my brother that i'm late
how do bees make honey
what should i name my goldfish
which team has the most trophies
solve this equation for x
how do i get a visa for vietnam
what is the key of this symphony
teach me to juggle
how do i lose weight
what's the news today
how do i keep basil alive
do aliens exist
how do i become a pilot
what day is thanksgiving
`);

/** One line for Billing and one for Technical, as different learners might put them. */
export const DESCRIPTIONS = [
  ["Invoices, charges and refunds.", "API errors, outages and how-to questions."],
  ["Handles billing questions", "Handles technical questions"],
  ["Anything to do with money", "Anything that is broken"],
  ["Payment problems, failed charges, errors on invoices", "Service status, bugs, login trouble"],
  ["For the customer's account, plan and payments", "For the API, dashboard and webhooks"],
  ["Refunds and invoices", "Everything except invoices"],
  ["Everything that is not technical", "Outages and product help"],
  [
    "Use for invoices. Not for outages or API errors.",
    "Use for outages. Not billing, refunds or invoices.",
  ],
  [
    "Money matters, but never technical issues",
    "When the product is not working or the user can't log in",
  ],
  ["Subscriptions and pricing", "Troubleshooting and integrations"],
  [
    "Can list invoices and file a refund request",
    "Can check whether a service is up, and its status",
  ],
  ["finance team", "engineering team"],
];
