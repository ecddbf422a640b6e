// The lowest raised flag, by a binary tree.
//
// Cost: Count - 1 nodes, and a delay of clog2(Count) of them. With no flag raised, found_o is low
// and index_o means nothing.
module rce_priority_encoder #(
    parameter  int Count     = 128,
    localparam int IndexBits = rce_pkg::index_bits(Count)
) (
    input  logic [    Count-1:0] flags_i,
    output logic                 found_o,
    output logic [IndexBits-1:0] index_o
);

  localparam int Leaves = 2 ** IndexBits;

  // Each level is written over the one before: node n joins nodes 2n and 2n + 1.
  logic [Leaves-1:0] found;
  (* mem2reg *) logic [IndexBits-1:0] index[Leaves];

  always_comb begin
    found = Leaves'(flags_i);
    for (int n = 0; n < Leaves; n++) index[n] = IndexBits'(n);
    for (int level = IndexBits - 1; level >= 0; level--) begin
      for (int n = 0; n < 2 ** level; n++) begin
        index[n] = found[2*n] ? index[2*n] : index[2*n+1];
        found[n] = found[2*n] || found[2*n+1];
      end
    end
    found_o = found[0];
    index_o = index[0];
  end

endmodule
