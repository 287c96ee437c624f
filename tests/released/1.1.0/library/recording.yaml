version: 1
exchanges:

- route: POST /responses
  request:
    model: gpt-5.6-luna
    instructions: &instructions-2876d293ff Sell flights.
    tools: &tools-49fe0ce183
      - type: function
        name: search
        parameters:
          type: object
          properties:
            to:
              type: string
    input:
      - &item-5cf3db0212
        role: user
        content: Flights to Lisbon?
  status: 429
  reply:
    error:
      message: Rate limit reached.
      type: requests
      param: null
      code: rate_limit_exceeded

- route: POST /responses
  request:
    model: gpt-5.6-luna
    instructions: *instructions-2876d293ff
    tools: *tools-49fe0ce183
    input:
      - *item-5cf3db0212
  reply:
    id: resp_4
    model: gpt-5.6-luna
    status: completed
    output:
      - id: rs_1
        type: reasoning
        summary:
          - type: summary_text
            text: Look it up.
      - id: fc_2
        type: function_call
        status: completed
        call_id: call_3
        name: search
        arguments: '{"to":"LIS"}'
    usage:
      input_tokens: 44
      input_tokens_details:
        cached_tokens: 0
        cache_write_tokens: 0
      output_tokens: 11
      output_tokens_details:
        reasoning_tokens: 0
      total_tokens: 55

- route: POST /responses
  request:
    model: gpt-5.6-luna
    instructions: *instructions-2876d293ff
    tools: *tools-49fe0ce183
    input:
      - *item-5cf3db0212
      - &item-1c9284a5e8
        id: rs_1
        type: reasoning
        summary:
          - type: summary_text
            text: Look it up.
      - &item-482194b772
        id: fc_2
        type: function_call
        status: completed
        call_id: call_3
        name: search
        arguments: '{"to":"LIS"}'
      - &item-0925801f5c
        type: function_call_output
        call_id: call_3
        output: TP456
    stream: true
  reply:
    id: resp_7
    model: gpt-5.6-luna
    status: completed
    output:
      - id: rs_5
        type: reasoning
        summary: []
      - id: msg_6
        type: message
        status: completed
        role: assistant
        content:
          - type: output_text
            text: |-
              TP456: 89 €.
              Book it?
            annotations: []
            logprobs: []
        phase: final_answer
    usage:
      input_tokens: 61
      input_tokens_details:
        cached_tokens: 0
        cache_write_tokens: 0
      output_tokens: 11
      output_tokens_details:
        reasoning_tokens: 0
      total_tokens: 72
