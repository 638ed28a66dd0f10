"""A whole match fits in the kernel's socket buffers, so a full pipe is played by hand here."""

import asyncio

from touchline.api.http.transport.sse import EventStream


def test_a_reader_that_takes_nothing_is_dropped_and_nothing_more_is_read_for_it():
    read, sent, closed = [], [], []

    async def batches():
        try:
            while True:
                read.append("batch")
                yield []
        finally:
            closed.append(True)

    async def send(message):
        if len(sent) == 3:
            await asyncio.Event().wait()
        sent.append(message)

    asyncio.run(EventStream(batches(), slow_reader=0.05)({}, asyncio.Event().wait, send))

    assert (len(read), closed) == (2, [True])
    assert sent[-1]["more_body"]
