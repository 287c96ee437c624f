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
i need to take a qiuck look at invoices from last mnth
help me downloading my bil
could uhelp me check ur reimbursement policy
i want to know in what situations i can ask for my money back
how long does it take to get compensations
im waitin for a refudn of 300 dollars
is there anything new on my restituton
wanna see the cancelation charges
what is the early termination penaltie
i cant find the withdrawl fee
show the accepted paymentoptions
list ur allowed payment modalities
where do i report troubles with onlinepayments
i cannot pay with card help
Why was I not able to buy anything with my card today?
I tried to use my card in a shop and it was not accepted
The store would not take my card, why?
My card doesn't seem to work anymore
What is this one pound I was hit with?
There is a $1 item on my account that I never made
I noticed an additional euro on my statement
When will the extra dollar be returned?
I think I was billed two times at the restaurant
The restaurant charged me twice for dinner
Why is the same thing listed twice in my account?
One of my purchases is showing up more than once
I see duplicates
A merchant said they sent the money but I can't see it
I returned a pair of shoes and still have no refund
I am not happy with this product, can I get the money returned?
I need to cancel an order I just placed
Can you stop a purchase? I changed my mind
The item never arrived and I'd like to be repaid
I'm missing some money that should have come back
can i get an itemised breakdown of last quarter
Our accountant needs the tax documents
How much am I paying per month?
what plan am I on
Why is this month so expensive?
Change the billing address to our Berlin office
we want to add five more seats
do you offer student pricing
my bank says you took the money twice
I was promised a credit for the downtime
how do I cancel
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
i dont remember the pass of my acount
help me to reset my user acess key
how can i retrive the PIN of my profile
i forgot my account key, need assistance
wanna restore the pwd of my user
i have lost my pincode
how to set a new passwod
where do i get my forgotten key back
i want information about a pass recovery
can ya help me recovering my passs
i cannot open a user account
i have issues with the regsitration
need to notify of sing-up errors
how do i inform of problems with a signpu
i can't create a profile, help me
I have an error when I try to signing up
assistance with a sign up isue
im having troubles registering
i dont know how to report registrationissues
cant sign in since yesterday
Uploads over 10MB fail
We're seeing intermittent failures in eu-west
Events are delivered out of order
The graphs haven't updated since Monday
My key stopped working
What IPs do you send from?
Is there a Python client library?
Do you have a sandbox?
How do I change my email address?
Our requests get a 403
Is there scheduled maintenance tonight?
How do I delete a project?
the invite link has expired
I keep getting logged out
Search returns nothing
Page keeps spinning forever
Can I get more quota?
how long do you keep logs
Is your service having problems?
Are you guys down?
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
how do i make a good lasagna
give me instructions for banana bread
i want to know how to fix tacos
make me laugh
know any good puns
what's it like outside in denver
do i need a coat today
how would i ask for water in dutch
what's the word for cat in latin
what is 400 divided by 20
what is the sum of 3 and 9
what's 500 times 12
add 17 and 4
what does amortization mean
define latency
what is the meaning of the word rebate
tell me a cool fact
i want to hear something new
what are the top things to see in rome
suggest somewhere to go in may
what is there to do in austin
play the next one
start my running mix
i want to hear the beatles
what is life all about
why do we exist
what is our purpose
why are we here
how much is an overdraft at chase
what is the dow at today
can you order me more paper towels
how do i delete my browser history
how do i back up my phone
is there a recall on my honda
how much data have i used on verizon
who is the richest man alive
how do i transfer photos to my computer
what are the best sites for jobs
how many people live in china
when is the next eclipse
how do i remove a coffee stain
can i plant tulips now
what size wrench do i need
how much does it cost to go to college
find me a plumber
turn up the brightness
how do i write a check
what's the return on a savings bond
which app is best for meditation
what's a good price for a used sofa
how do i register to vote
are the banks open on monday
tell me about the new samsung
how do i get a wine cork out
what's the fastest land mammal
read my last email
how do i learn to code
is my package going to arrive today
how do i file my taxes
what kind of soil do roses need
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
