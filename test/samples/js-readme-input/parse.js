module.exports = (ticket) => ticket.seat.split(String.fromCharCode(47));
